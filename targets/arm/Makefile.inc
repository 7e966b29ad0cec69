DEFINITIONS += %D%/architecture.def
