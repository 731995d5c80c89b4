baton_tests(core LABEL core SOURCES core_test.cpp)
