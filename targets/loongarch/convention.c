/* LoongArch's LP64S, LP64F and LP64D. */
#include "translate/target/target.h"

static void classify(Translator *t, Signature *signature) {
  const char variant = t->settings->abi[strlen(t->settings->abi) - 1];
  classify_in_word_pairs(t, signature, variant == 'd' ? 8 : variant == 'f' ? 4 : 0, 1);
}

const CallingConvention loongarch_convention = {.classify = classify,
                                                .next_argument = next_in_word_pairs};
