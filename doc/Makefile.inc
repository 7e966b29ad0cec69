dist_man_MANS = %D%/man/billow.1 %D%/man/billow-cc.1 %D%/man/libbillow.3
dist_doc_DATA = LICENSE NEWS README.md %D%/architecture.md %D%/billow.md %D%/billow-cc.md \
  %D%/definitions.md %D%/exports.md %D%/library.md %D%/modes.md %D%/own-definitions.md \
  %D%/packaging.md %D%/performance.md %D%/portability.md %D%/targets.md %D%/tuning.md

embeddingdir = $(docdir)/examples/embedding
dist_embedding_DATA = %D%/examples/embedding/dot-product.c %D%/examples/embedding/expressions.c \
  %D%/examples/embedding/jit.c %D%/examples/embedding/own.def
EXTRA_DIST += %D%/examples

# `billow explain` points into these.
nobase_pkgdata_DATA = $(PRELUDE) $(DEFINITIONS) $(SHARED_DEFINITIONS)

# Bash loads a command's completion from the file of its name.
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = %D%/completion/billow
install-data-hook:
	ln -sf billow '$(DESTDIR)$(completiondir)/billow-cc'
uninstall-hook:
	rm -f '$(DESTDIR)$(completiondir)/billow-cc'
