# Each script works in a folder of its own outside the checkout. Two of them build the libraries, unoptimised.
foreach(way headers installed fetched shared)
  add_test(NAME Package.${way} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND bash tests/package/${way}.sh)
  set_tests_properties(Package.${way} PROPERTIES LABELS package TIMEOUT 1200 RESOURCE_LOCK packages
    ENVIRONMENT "${private_cache};BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER};VERSION=${PROJECT_VERSION}")
endforeach()
