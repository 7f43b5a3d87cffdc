find_package(Catch2 3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${sources})
target_include_directories(core_tests PRIVATE core)
# The tests' own code need not be fast, and compiles several times sooner unoptimised.
target_compile_options(core_tests PRIVATE -O0)
target_link_libraries(core_tests PRIVATE restrata::core Catch2::Catch2WithMain)
compile_by_folder(core_tests)
target_precompile_headers(core_tests PRIVATE ${RESTRATA_PRECOMPILED} <catch2/catch_test_macros.hpp>)

add_subdirectory(fuzz)
