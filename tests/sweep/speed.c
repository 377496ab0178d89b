/* The processor time of a whole binary32 sweep of the C library, against the calls alone and against an MPFR loop.
 *
 *     cc -O2 tests/sweep/speed.c -o speed -lmpfr -lgmp -lm && ./speed target/release/lastbit expf logf
 *
 * Each sweep's report goes to standard output, and its times to standard error. The calls alone are timed on every 15th
 * block of inputs, half before the sweep and half after it, and MPFR on 50,000 inputs that are spread evenly. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpfr.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { BLOCK = 1 << 16, SAMPLES = 50000 };

static double seconds(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static float with_bits(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static double calls_alone(float (*function)(float), uint32_t first_block) {
    static volatile float results[BLOCK];
    double start = seconds(RUSAGE_SELF), calls = 0;
    for (uint32_t block = first_block; block < BLOCK; block += 30, calls += BLOCK)
        for (uint32_t i = 0; i < BLOCK; i++) results[i] = function(with_bits(block * BLOCK + i));
    return (seconds(RUSAGE_SELF) - start) / calls;
}

static int mpfr_lgamma_alone(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding) {
    int sign;
    return mpfr_lgamma(y, &sign, x, rounding);
}

static double mpfr_loop(const char *name) {
    static const struct {
        const char *name;
        int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    } PEERS[] = {{"tgammaf", mpfr_gamma}, {"lgammaf", mpfr_lgamma_alone}, {"j0f", mpfr_j0},
                 {"j1f", mpfr_j1},        {"y0f", mpfr_y0},               {"y1f", mpfr_y1}};
    MPFR_DECL_INIT(x, 24);
    MPFR_DECL_INIT(y, 24);
    mpfr_set_emin(-148);
    mpfr_set_emax(128);
    for (size_t peer = 0; peer < sizeof PEERS / sizeof *PEERS; peer++) {
        if (strcmp(PEERS[peer].name, name)) continue;
        double start = seconds(RUSAGE_SELF);
        for (uint32_t i = 0; i < SAMPLES; i++) {
            mpfr_set_flt(x, with_bits(i * (UINT32_MAX / SAMPLES)), MPFR_RNDN);
            mpfr_subnormalize(y, PEERS[peer].function(y, x, MPFR_RNDN), MPFR_RNDN);
        }
        return (seconds(RUSAGE_SELF) - start) / SAMPLES;
    }
    return 0;
}

int main(int count, char **arguments) {
    for (int i = 2; i < count; i++) {
        char *name = arguments[i], *command;
        float (*function)(float) = dlsym(dlopen("libm.so.6", RTLD_NOW), name);
        if (!function || asprintf(&command, "%s sweep --library libm.so.6 %s", arguments[1], name) < 0) return 2;
        double before = calls_alone(function, 0), start = seconds(RUSAGE_CHILDREN);
        if (system(command) == -1) return 2;
        double sweep = (seconds(RUSAGE_CHILDREN) - start) / 0x1p32, alone = (before + calls_alone(function, 15)) / 2;
        fprintf(stderr, "%s: %.2f ns an input, %.2f alone, ratio %.2f", name, sweep * 1e9, alone * 1e9, sweep / alone);
        double mpfr = mpfr_loop(name);
        fprintf(stderr, mpfr ? "; MPFR %.0f ns, %.0f times as long\n" : "\n", mpfr * 1e9, mpfr / sweep);
    }
}
