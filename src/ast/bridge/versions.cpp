// The versions of a function. Each `target` has a declaration of its own, and clones share one.
#include "ast/bridge/state.h"

using Features = llvm::SmallVector<llvm::StringRef>;

namespace {

struct VersionList {
  Bridge &bridge;
  const clang::TargetInfo &target = bridge.context.getTargetInfo();
  llvm::SmallVector<std::pair<llvm::APInt, Version>> ranked;

  // The text is a list such as "arch=haswell,bmi" or "sve2+aes;priority=3".
  void add(Version version, llvm::StringRef text) {
    Features words;
    Features features;
    llvm::SplitString(text, words, ",+; ");
    version.cpu = "";
    const auto outranks = [&](llvm::StringRef a, llvm::StringRef b) {
      return target.getFMVPriority(a).ugt(target.getFMVPriority(b));
    };
    for (llvm::StringRef &word : words)
      if (word.consume_front("arch="))
        version.cpu = bridge.save(word);
      else if (word != "default" && !word.starts_with("priority") &&
               !llvm::is_contained(features, word))
        features.insert(llvm::upper_bound(features, word, outranks), word);
    version.features = bridge.save(llvm::join(features, ","));
    llvm::erase(words, "default");
    const llvm::APInt priority = target.getFMVPriority(words);
    ranked.insert(
        llvm::find_if(ranked, [&](const auto &other) { return priority.ugt(other.first); }),
        {priority, version});
  }

  void add_all(const clang::FunctionDecl *function) {
    if (const auto *clones = function->getAttr<clang::TargetClonesAttr>()) {
      for (unsigned i = 0; i < clones->featuresStrs_size(); i++)
        if (clones->isFirstOfVersion(i))
          add({VERSIONED_BY_CLONES, function, i, clones->getMangledIndex(i), "", ""},
              clones->getFeatureStr(i));
    } else if (const auto *version = function->getAttr<clang::TargetVersionAttr>()) {
      add({VERSIONED_BY_VERSION, function, 0, 0, "", ""}, version->getName());
    } else if (const auto *chosen = function->getAttr<clang::TargetAttr>()) {
      add({VERSIONED_BY_TARGET, function, 0, 0, "", ""}, chosen->getFeaturesStr());
    } else {
      add({VERSIONED_BY_VERSION, function, 0, 0, "", ""}, "default");
    }
  }
};

} // namespace

const Version *bridge_versions(Bridge *bridge, Handle function, unsigned *count) {
  VersionList list = {*bridge, bridge->context.getTargetInfo(), {}};
  bridge->context.forEachMultiversionedFunctionVersion(
      as_declaration<clang::FunctionDecl>(function),
      [&](const clang::FunctionDecl *version) { list.add_all(version); });
  *count = list.ranked.size();
  return bridge->save_array<Version>(llvm::to_vector(llvm::make_second_range(list.ranked)));
}
