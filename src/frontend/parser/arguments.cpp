#include "frontend/parser/arguments.h"

#include <clang/Options/Options.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>

using llvm::opt::Option;

static void visit_argument(const llvm::opt::ArgList &all, const llvm::opt::Arg &parsed,
                           ArgumentVisitor *visit, void *context) {
  const Option option = parsed.getOption().getUnaliasedOption();
  llvm::opt::ArgStringList words;
  llvm::opt::ArgStringList groups;
  llvm::opt::ArgStringList values(parsed.getValues().begin(), parsed.getValues().end());
  values.push_back(nullptr);
  (parsed.getAlias() ? *parsed.getAlias() : parsed).render(all, words);
  words.push_back(nullptr);
  for (Option group = option.getGroup(); group.isValid(); group = group.getGroup())
    groups.push_back(all.MakeArgString(group.getName()));
  groups.push_back(nullptr);
  const CommandArgument argument = {option.getKind() == Option::InputClass     ? ARGUMENT_INPUT
                                    : option.getKind() == Option::UnknownClass ? ARGUMENT_UNKNOWN
                                                                               : ARGUMENT_OPTION,
                                    all.MakeArgString(option.getPrefixedName()),
                                    values[0],
                                    values.data(),
                                    groups.data(),
                                    words.data(),
                                    option.hasFlag(clang::options::LinkerInput)};
  visit(context, &argument);
}

static void visit_fault(ArgumentKind kind, const char *name, ArgumentVisitor *visit,
                        void *context) {
  const CommandArgument argument = {kind, name, nullptr, nullptr, nullptr, nullptr, false};
  visit(context, &argument);
}

// The options of a --config file come before all others.
static llvm::Error read_files(llvm::BumpPtrAllocator &memory,
                              llvm::SmallVectorImpl<const char *> &words) {
  llvm::cl::ExpansionContext responses(memory, llvm::cl::TokenizeGNUCommandLine);
  llvm::cl::ExpansionContext configurations(memory, llvm::cl::tokenizeConfigFile);
  if (llvm::Error error = responses.expandResponseFiles(words))
    return error;
  llvm::SmallVector<const char *> configured;
  llvm::SmallVector<const char *> rest;
  for (size_t i = 0; i < words.size(); i++) {
    llvm::StringRef path = words[i];
    if (path == "--config" && i + 1 < words.size()) {
      path = words[++i];
    } else if (!path.consume_front("--config=")) {
      rest.push_back(words[i]);
      continue;
    }
    llvm::SmallVector<const char *> contents;
    if (llvm::Error error = configurations.readConfigFile(path, contents))
      return error;
    configured.append(contents);
  }
  words.assign(configured);
  words.append(rest);
  return llvm::Error::success();
}

void split_arguments(const char *const *words, int count, ArgumentVisitor *visit, void *context) {
  llvm::BumpPtrAllocator memory;
  llvm::SmallVector<const char *> expanded(words, words + count);
  if (llvm::Error error = read_files(memory, expanded))
    return visit_fault(ARGUMENT_UNREADABLE, llvm::toString(std::move(error)).c_str(), visit,
                       context);

  unsigned missing_index = 0;
  unsigned missing_count = 0;
  const llvm::opt::InputArgList all = clang::getDriverOptTable().ParseArgs(
      expanded, missing_index, missing_count, llvm::opt::Visibility(clang::options::ClangOption));
  for (const llvm::opt::Arg *parsed : all)
    visit_argument(all, *parsed, visit, context);
  if (missing_count)
    visit_fault(ARGUMENT_INCOMPLETE, expanded[missing_index], visit, context);
}
