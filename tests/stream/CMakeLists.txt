baton_tests(stream LABEL interop SOURCES stream_test.cpp LIBRARIES baton::stream)
baton_tests(bus LABEL interop SOURCES bus_test.cpp LAYERS $<TARGET_FILE:baton_layer_amd_bus>
  LIBRARIES baton::stream baton_layer_amd_bus)

add_test(NAME OnEmulatedBus.stream COMMAND baton-stream-tests)
set_tests_properties(OnEmulatedBus.stream PROPERTIES LABELS interop
  ENVIRONMENT "${private_cache};OPENCL_LAYERS=$<TARGET_FILE:baton_layer_amd_bus>")
