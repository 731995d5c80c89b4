# The test-time half of baton_oclgrind_test().
find_program(oclgrind oclgrind)
if(NOT oclgrind)
  message("Skipped: Oclgrind is not installed")
  return()
endif()

separate_arguments(options UNIX_COMMAND "${OPTIONS}")
file(REMOVE ${LOG})
# Oclgrind cannot run an intrinsic that LLVM leaves where it inlines a function that returns a struct.
execute_process(
  COMMAND ${oclgrind} --data-races --max-errors 10 --log ${LOG} --build-options -fno-inline ${options}
    ${PROGRAM} --gtest_filter=${FILTER} --gtest_also_run_disabled_tests
  RESULT_VARIABLE status OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)

# Oclgrind exits with the program's status whatever it found. It opens its log with the first context.
if(NOT EXISTS ${LOG})
  message(FATAL_ERROR "Nothing ran on Oclgrind's device")
endif()
file(READ ${LOG} log)
if(NOT log STREQUAL "")
  string(REPLACE "\n" "\n " verbatim "\n${log}")
  message(FATAL_ERROR "Oclgrind reported:${verbatim}")
endif()
if(NOT status EQUAL 0 OR NOT output MATCHES "PASSED +\\] [1-9]")
  message(FATAL_ERROR "The tests failed, or none ran (status: ${status})")
endif()
