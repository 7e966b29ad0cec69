# From a library's undefined symbols, it writes a linker script that keeps LLVM's
# and exports no others.
split($2, parts, "@") == 2 && parts[2] ~ /^LLVM_/ {
  print "EXTERN(" parts[1] ")"
  names = names "  " parts[1] ";\n"
  version = parts[2]
}
END { print "VERSION { " version " {\nglobal:\n" names "local: *;\n}; }" }
