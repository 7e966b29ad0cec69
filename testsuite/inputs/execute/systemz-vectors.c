// TARGETS: s390x
// FLAGS: -march=z14 -fzvector
#include "check.h"
#include <vecintrin.h>

__attribute__((noinline)) static vector signed int larger(vector signed int a, vector signed int b)
{
    return vec_sel(b, a, vec_cmpgt(a, b));
}

int main(void)
{
    vector signed int a = {OPAQUE(1), -2, 300, 70000}, b = {4, -5, 6, -70000};
    CHECK(vec_all_eq(larger(a, b), ((vector signed int){4, -2, 300, 70000})));
    CHECK((a < b)[0] == -1 && (a < b)[1] == 0 && (a >> 1)[1] == -1);
    CHECK(((vector unsigned char)a)[3] == 1 && ((vector unsigned char)a)[0] == 0);
    CHECK(vec_mule(a, b)[1] == 1800 && vec_mulo(a, b)[1] == -4900000000LL);

    int code;
    vector signed short packed = vec_packs_cc(a, b, &code);
    CHECK(packed[3] == 32767 && packed[7] == -32768 && packed[1] == -2 && code == 1);

    vector unsigned char text = vec_load_len((const unsigned char *)"big-endian", 9);
    CHECK(vec_find_any_eq_idx(text, vec_splats((unsigned char)'-'))[7] == 3 && text[10] == 0);
    CHECK(vec_rli((vector unsigned int)a, 31)[0] == 0x80000000);

    vector double halves = {OPAQUE(2.5), -2.5};
    CHECK(vec_floor(halves)[1] == -3 && vec_round(halves)[0] == 2 && vec_madd(halves, halves, halves)[1] == 3.75);
    return verdict();
}
