/* The intrinsics of <riscv_bitmanip.h> and <riscv_crypto.h>. <riscv_vector.h> declares nothing: the
 * parser makes up each of its names when it meets one. */
#include "vendors/description.h"

#include <stddef.h>

#define HEADERS "riscv_bitmanip.h riscv_crypto.h"
#define EXTENSIONS "gc_zbb_zbc_zk_zks"

static const char *const names[] = {"__riscv_*", NULL};

const VendorDescription riscv64_vendor = {
    .readings =
        (const Reading[]){{HEADERS, "--target=riscv64-unknown-elf -march=rv64" EXTENSIONS, ""},
                          {0}},
    .names = names};

const VendorDescription riscv32_vendor = {
    .readings =
        (const Reading[]){{HEADERS, "--target=riscv32-unknown-elf -march=rv32" EXTENSIONS, ""},
                          {0}},
    .names = names};
