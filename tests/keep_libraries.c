// Linked into the sanitized program alone. Mesa's globals point to a few blocks that it never frees, which
// the leak checker would report once Mesa was unloaded. With nothing unloaded, it needs no suppressions.

__attribute__((visibility("default"))) int dlclose(void *library) {
  (void)library;
  return 0;
}
