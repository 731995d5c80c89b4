baton_tests(compute LABEL compute SOURCES launch_test.cpp LIBRARIES baton::compute)
