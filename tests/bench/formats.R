#!/usr/bin/env Rscript
# formats.R write CSV FILE  saves a workload as .sav, .zsav or .dta
# formats.R read FILE       prints the processor seconds that read.csv, haven or readxl take
args <- commandArgs(trailingOnly = TRUE)
file <- args[length(args)]
kind <- tools::file_ext(file)
if (args[1] == "write") {
  d <- as.data.frame(data.table::fread(args[2]))
  if (kind == "dta") haven::write_dta(d, file) else haven::write_sav(d, file, compress = if (kind == "zsav") "zsav" else "byte")
} else {
  read <- switch(kind, csv = read.csv, xlsx = readxl::read_xlsx, dta = haven::read_dta, haven::read_sav)
  cat(sum(system.time(read(file))[1:2]), "\n")
}
