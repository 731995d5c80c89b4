// What LeakSanitizer needs to judge a program that loads drivers.
#ifdef __SANITIZE_ADDRESS__

extern "C" const char* __lsan_default_suppressions() {
  return "leak:libpocl.so\nleak:libLLVM\n";
}

// What an unloaded driver's globals pointed to would look lost.
extern "C" int dlclose(void* /*library*/) {
  return 0;
}

#endif
