# Apart from the compilers, whose Emscripten pins a Binaryen that is too old for -O3.
name: restrata-binaryen
channels: [conda-forge, nodefaults]
dependencies:
  - binaryen=121
