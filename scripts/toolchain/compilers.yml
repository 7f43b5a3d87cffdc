name: restrata-compilers
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - eigen=5.0.1
  - catch2=3.16
  - nlohmann_json=3.12
  - libboost-headers=1.91
  - fast_float=8.1
  - clang-tools=21
  - cmake>=3.28
  - ninja
  - ccache=4
