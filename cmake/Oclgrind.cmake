# Adds the ctest cases oclgrind.<name>.<shape>. Each runs the GoogleTest cases FILTER of the target PROGRAM on
# Oclgrind's simulated device, and fails on a failed case or on anything in Oclgrind's log: a data race, an
# access out of bounds, a barrier that only some work items reach.
#   SHAPES   the values of BATON_KERNEL_SHAPE to run with; default: cpu gpu
#   OPTIONS  further options for oclgrind
#   EXPECT   a pattern that the log must match instead, to prove that a fault is caught
function(baton_oclgrind_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROGRAM;FILTER;LABEL;EXPECT" "SHAPES;OPTIONS")
  if(NOT arg_SHAPES)
    set(arg_SHAPES cpu gpu)
  endif()
  list(JOIN arg_OPTIONS " " options)
  foreach(shape IN LISTS arg_SHAPES)
    set(test oclgrind.${name}.${shape})
    add_test(NAME ${test} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${arg_PROGRAM}> -DFILTER=${arg_FILTER} -DOPTIONS=${options}
        -DLOG=${CMAKE_CURRENT_BINARY_DIR}/${test}.log -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RunOclgrind.cmake)
    set_tests_properties(${test} PROPERTIES LABELS ${arg_LABEL} SKIP_REGULAR_EXPRESSION "Oclgrind is not installed"
      ENVIRONMENT_MODIFICATION "BATON_KERNEL_SHAPE=set:${shape};BATON_DEVICE=set:Oclgrind")
    if(arg_EXPECT)
      set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "CMake Error.*Oclgrind reported.*${arg_EXPECT}")
    endif()
  endforeach()
endfunction()
