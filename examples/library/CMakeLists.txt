cmake_minimum_required(VERSION 3.28)
project(kaplan_meier LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(restrata REQUIRED)
add_executable(kaplan_meier kaplan_meier.cpp)
target_link_libraries(kaplan_meier PRIVATE restrata::core)
