// Linked into the sanitized program alone, so that the leak checker runs with nothing suppressed.

#define EXPORTED __attribute__((visibility("default")))

// Mesa's globals point to a few blocks that it never frees, which would look like leaks once it was unloaded.
EXPORTED int dlclose(void *library) {
  (void)library;
  return 0;
}

// GCC 12's checker guesses the bounds of a loaded library's thread-local storage from its address, and
// crashes when it guesses wrong. NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer looks for this
// name.
EXPORTED const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }
