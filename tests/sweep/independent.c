/* The figures of expf, logf or sinf to nearest, from the C library alone: `independent FUNCTION FIRST LAST`, with the
 * bit patterns in hexadecimal. It prints the misrounded results, the greatest error, and its input.
 *
 * The double function settles a result that is clearly right or wrong. Any other goes to the binary128 function. */

#define _GNU_SOURCE
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    float (*tested)(float);
    double (*near)(double);
    _Float128 (*precise)(_Float128);
} FUNCTIONS[] = {{"expf", expf, exp, expf128}, {"logf", logf, log, logf128}, {"sinf", sinf, sin, sinf128}};

int main(int count, char **arguments) {
    int f = 0;
    while (strcmp(FUNCTIONS[f].name, arguments[1])) f++;
    uint64_t first = strtoull(arguments[2], NULL, 16), last = strtoull(arguments[3], NULL, 16), misrounded = 0;
    double greatest = 0;
    float worst = 0;
    for (uint64_t bits = first; bits <= last; bits++) {
        float x;
        memcpy(&x, &bits, sizeof x);
        float y = FUNCTIONS[f].tested(x);
        double t = FUNCTIONS[f].near(x);
        if (!isfinite(y) || !isfinite((float)t)) {
            misrounded += isnan(t) ? !isnan(y) : y != (float)t;
            continue;
        }
        if (y == (float)t && fabs(y - t) <= 0x1p-26 * fabs(t)) continue; /* Under a quarter of an ulp. */
        double error = ldexp(fabs(y - t), 23 - (fabs(t) < 0x1p-126 ? -126 : ilogb(t)));
        if (fabs(error - 0.5) < 1e-6 || error > greatest - 1e-6) {
            _Float128 exact = FUNCTIONS[f].precise(x);
            error = ldexpf128(fabsf128(y - exact), 23 - (fabsf128(exact) < 0x1p-126 ? -126 : ilogbf128(exact)));
            misrounded += y != (float)exact;
        } else {
            misrounded += error > 0.5;
        }
        if (error > greatest) greatest = error, worst = x;
    }
    printf("%lu %.9f %a\n", misrounded, greatest, worst);
}
