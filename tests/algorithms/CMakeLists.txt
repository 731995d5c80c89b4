baton_tests(algorithms LABEL compute
  SOURCES bad_input_test.cpp library_test.cpp scan_test.cpp sort_test.cpp
  LIBRARIES baton::compute)

# A CPU driver runs the GPU's shape of the kernels too, at sizes that Oclgrind is too slow for.
add_test(NAME algorithms.gpu-shape COMMAND baton-algorithms-tests --gtest_filter=Sort.*:Scan.*:Compact.*:Histograms.*)
set_tests_properties(algorithms.gpu-shape PROPERTIES LABELS compute ENVIRONMENT BATON_KERNEL_SHAPE=gpu)

baton_oclgrind_test(algorithms PROGRAM baton-algorithms-tests LABEL compute
  FILTER Sort.*:Scan.*:Compact.*:Histograms.*)
baton_oclgrind_test(algorithms-narrow-groups PROGRAM baton-algorithms-tests LABEL compute SHAPES gpu
  FILTER *.*EveryLength OPTIONS --max-wgsize 8 --local-mem-size 49152)
baton_oclgrind_test(kernel-library PROGRAM baton-algorithms-tests LABEL compute SHAPES gpu
  FILTER Random.*:Algebra.*)

# The check itself: these kernels are wrong, though their tests pass, and it must say so.
baton_oclgrind_test(catches-a-race PROGRAM baton-algorithms-tests LABEL compute SHAPES gpu
  FILTER FaultyKernel.DISABLED_Races EXPECT "data race")
baton_oclgrind_test(catches-an-overrun PROGRAM baton-algorithms-tests LABEL compute SHAPES gpu
  FILTER FaultyKernel.DISABLED_Overruns EXPECT "Invalid read")
