// An ELF file calls what it imports through slots, which its relocations list by name. This fills them again.
#define _GNU_SOURCE // NOLINT: for dl_iterate_phdr
#include "platform/rebind.h"

#include <dlfcn.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers

typedef struct Slot {
  uintptr_t address;
  void (*function)(void);
  bool is_read_only;
} Slot;

typedef struct Rebinding {
  uintptr_t inside; // an address in the file
  const TbImport *imports;
  uintptr_t base, read_only_start, read_only_end;
  const Elf64_Dyn *dynamic;
} Rebinding;

enum { MOST_SLOTS = 512 };
static Slot originals[MOST_SLOTS];
static int original_count;

static uintptr_t page_of(uintptr_t address) { return address & -(uintptr_t)sysconf(_SC_PAGESIZE); }

static void fill(Slot slot) {
  void *page = (void *)page_of(slot.address);
  if (slot.is_read_only && mprotect(page, 1, PROT_READ | PROT_WRITE) != 0) return;
  *(void (**)(void))slot.address = slot.function;
  if (slot.is_read_only) mprotect(page, 1, PROT_READ);
}

// The files may outlast this library.
__attribute__((destructor)) static void restore_originals(void) {
  while (original_count > 0) fill(originals[--original_count]);
}

static void replace(const Rebinding *file, uintptr_t address, void (*function)(void)) {
  Slot slot = {address, *(void (**)(void))address,
               address >= file->read_only_start && address < file->read_only_end};
  if (slot.function == function || original_count == MOST_SLOTS) return;
  originals[original_count++] = slot;
  slot.function = function;
  fill(slot);
}

static uintptr_t dynamic_value(const Rebinding *file, int tag) {
  const Elf64_Dyn *entry = file->dynamic;
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) entry++;
  return entry->d_un.d_val;
}

static void rebind_table(const Rebinding *file, int table_tag, int size_tag) {
  const Elf64_Sym *symbols = (const Elf64_Sym *)dynamic_value(file, DT_SYMTAB);
  const char *names = (const char *)dynamic_value(file, DT_STRTAB);
  const Elf64_Rela *relocations = (const Elf64_Rela *)dynamic_value(file, table_tag);
  for (size_t i = 0, count = dynamic_value(file, size_tag) / sizeof *relocations; i < count; i++) {
    const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
    if (symbol->st_shndx != SHN_UNDEF || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC) continue;
    for (const TbImport *import = file->imports; import->name; import++)
      if (strcmp(import->name, names + symbol->st_name) == 0)
        replace(file, file->base + relocations[i].r_offset, import->function);
  }
}

static int rebind_if_inside(struct dl_phdr_info *loaded, size_t size, void *rebinding) {
  (void)size;
  Rebinding file = *(Rebinding *)rebinding;
  file.base = loaded->dlpi_addr;
  bool is_inside = false;
  for (const Elf64_Phdr *part = loaded->dlpi_phdr; part < loaded->dlpi_phdr + loaded->dlpi_phnum; part++) {
    uintptr_t start = file.base + part->p_vaddr;
    if (part->p_type == PT_LOAD) is_inside |= file.inside - start < part->p_memsz;
    if (part->p_type == PT_DYNAMIC) file.dynamic = (const Elf64_Dyn *)start;
    if (part->p_type != PT_GNU_RELRO) continue;
    file.read_only_start = page_of(start);
    file.read_only_end = page_of(start + part->p_memsz);
  }
  if (!is_inside || !file.dynamic) return false;
  rebind_table(&file, DT_RELA, DT_RELASZ);
  rebind_table(&file, DT_JMPREL, DT_PLTRELSZ);
  return true;
}

// NOLINTEND(performance-no-int-to-ptr)

void tb_library_rebind(const char *symbol, const TbImport *imports) {
  Rebinding rebinding = {.inside = (uintptr_t)dlsym(RTLD_DEFAULT, symbol), .imports = imports};
  dl_iterate_phdr(rebind_if_inside, &rebinding);
}
