// Duktape's interpreter on a script of calls, arrays, strings, regular expressions and JSON.
#include <duktape.c>

static const char script[] =
    "function paths(w, h) { return w && h ? paths(w - 1, h) + paths(w, h - 1) : 1; }\n"
    "var rows = [], seed = 1;\n"
    "for (var i = 0; i < 3000; i++) {\n"
    "    seed = seed * 16807 % 2147483647;\n"
    "    rows.push({key: seed, name: seed.toString(36)});\n"
    "}\n"
    // Not Array.sort, whose random pivots would make the instruction count vary.
    "function sorted(list) {\n"
    "    if (list.length < 2) return list;\n"
    "    var pivot = list.pop(), low = [], high = [];\n"
    "    list.forEach(function (row) { (row.key < pivot.key ? low : high).push(row); });\n"
    "    return sorted(low).concat([pivot], sorted(high));\n"
    "}\n"
    "var text = JSON.stringify(sorted(rows));\n"
    "[paths(10, 10), text.match(/[aeiou]\\d/g).length, JSON.parse(text)[1500].name].join(' ');\n";

int main(void)
{
    duk_context *context = duk_create_heap_default();
    int failed = duk_peval_string(context, script);
    puts(duk_safe_to_string(context, -1));
    duk_destroy_heap(context);
    return failed;
}
