/* The system's libm as a pipe engine, in three formats and four roundings, with its flags.
 *
 *     cc -O2 -frounding-math -o engine engine.c -lm
 *     lastbit check --exec ./engine
 */

#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENTRY(operation, name) {operation, name##f, name, name##l}
#define COUNT(array) (sizeof array / sizeof *array)

static const struct function {
    const char *operation;
    float (*binary32)(float);
    double (*binary64)(double);
    long double (*binary80)(long double);
} FUNCTIONS[] = {
    ENTRY("sqrt", sqrt), ENTRY("exp", exp),   ENTRY("ln", log),    ENTRY("log2", log2), ENTRY("sin", sin),
    ENTRY("cos", cos),   ENTRY("tan", tan),   ENTRY("asin", asin), ENTRY("acos", acos), ENTRY("atan", atan),
    ENTRY("sinh", sinh), ENTRY("cosh", cosh), ENTRY("tanh", tanh), ENTRY("rint", rint), ENTRY("logb", logb),
};

static const struct { const char *letter; int mode; } ROUNDINGS[] = {
    {"n", FE_TONEAREST}, {"z", FE_TOWARDZERO}, {"u", FE_UPWARD}, {"d", FE_DOWNWARD},
};

static const struct { char letter; int flag; } FLAGS[] = {
    {'x', FE_INEXACT}, {'u', FE_UNDERFLOW}, {'o', FE_OVERFLOW}, {'z', FE_DIVBYZERO}, {'i', FE_INVALID},
};

/* The claims make every operand a number of the context, so each conversion here is exact. */
static long double call(const struct function *function, const char *context, long double x) {
    if (!strcmp(context, "binary32")) return function->binary32(x);
    if (!strcmp(context, "binary80")) return function->binary80(x);
    return function->binary64(x); /* binary64, or 53 bits within its range */
}

int main(void) {
    char number[32], operation[32], context[32], rounding[8];
    long double x;

    if (scanf("lastbit %31s", number) != 1) return 1;
    printf("floats operations=");
    for (size_t i = 0; i < COUNT(FUNCTIONS); i++) printf("%s%s", i ? "," : "", FUNCTIONS[i].operation);
    puts(" roundings=n,z,u,d formats=binary32,binary64,binary80 precisions=53 operand_bits=64 exponents=-1022..1023"
         " ternary=no annex_f=yes max_error=12\nready");
    fflush(stdout);

    while (scanf("%31s float %31s %31s %7s %La", number, operation, context, rounding, &x) == 5) {
        const struct function *function = FUNCTIONS;
        while (strcmp(function->operation, operation)) function++;
        for (size_t i = 0; i < COUNT(ROUNDINGS); i++)
            if (!strcmp(ROUNDINGS[i].letter, rounding)) fesetround(ROUNDINGS[i].mode);

        feclearexcept(FE_ALL_EXCEPT);
        long double y = call(function, context, x);
        int raised = fetestexcept(FE_ALL_EXCEPT);
        fesetround(FE_TONEAREST);

        printf("%s ok %La 0 ", number, y);
        for (size_t i = 0; i < COUNT(FLAGS); i++)
            if (raised & FLAGS[i].flag) putchar(FLAGS[i].letter);
        puts(raised ? "" : "-");
        fflush(stdout);
    }
    return 0;
}
