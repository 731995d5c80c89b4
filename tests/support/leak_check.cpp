// What LeakSanitizer needs to judge a program that loads drivers.
#ifdef __SANITIZE_ADDRESS__

extern "C" const char* __lsan_default_suppressions() {
  return "leak:libpocl.so\nleak:libLLVM\n";
}

// GCC 12's runtime misreads the bounds of some drivers' thread-local storage, and then crashes scanning it.
extern "C" const char* __asan_default_options() {
  return "intercept_tls_get_addr=0";
}

// What an unloaded driver's globals pointed to would look lost.
extern "C" int dlclose(void* /*library*/) {
  return 0;
}

#endif
