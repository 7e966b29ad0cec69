// These are for the static analyser, for C++, or for options that billow refuses.
// INERT ATTRIBUTE(-O1 -w): acquire_handle cdecl cfi_canonical_jump_table no_randomize_layout no_sanitize_memory ownership_holds ownership_returns ownership_takes randomize_layout release_handle suppress type_visibility use_handle xray_never_instrument
struct __attribute__((__randomize_layout__, __type_visibility__("default"))) { char a; int b, c; } shuffled = {.a = 1, .c = 3};
struct __attribute__((__no_randomize_layout__)) { char a; int b; } ordered = {.b = 1};
void *get(long) __attribute__((__ownership_returns__(memory)));
void put(void *, void *) __attribute__((__ownership_takes__(memory, 1)));
void keep(void *) __attribute__((__ownership_holds__(memory, 1)));
void handle(int *a __attribute__((__acquire_handle__("os"))), int b __attribute__((__use_handle__("os"))),
            int c __attribute__((__release_handle__("os"))));
__attribute__((__cdecl__, __cfi_canonical_jump_table__, __no_sanitize_memory__, __xray_never_instrument__)) void
f(void)
{
    int n __attribute__((__suppress__));
    handle(&n, 1, 2);
    put(get(1), 0), keep(0);
}
