baton_tests(harness LABEL interop SOURCES harness_test.cpp LIBRARIES baton_test_contexts PkgConfig::BATON_STB)
