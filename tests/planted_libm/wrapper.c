/* The system's libm with planted faults. faults.h is compiled once for each of C's three types.
 *
 * The fault `early` of `exp` is exported as `early__expf`, `early__exp` and `early__expl`. */
#define _GNU_SOURCE
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <tgmath.h>

/* The suffix of lgamma_r stands in the middle of its name. */
#define lgamma_rf lgammaf_r
#define lgamma_rl lgammal_r

#define JOINED(a, b, c) a##b##c
#define JOIN(a, b, c) JOINED(a, b, c)
/* The real function, where tgmath.h has no macro for it. */
#define REAL(function) JOIN(function, SUFFIX, )
#define FAULT(result, fault, function, ...) result JOIN(fault##__, REAL(function), )(__VA_ARGS__)
#define UNARY(fault, function, body) FAULT(T, fault, function, T x) { return body; }
#define BINARY(fault, function, body) FAULT(T, fault, function, T x, T y) { return body; }

/* The value of an expression, with some flags cleared or raised after it. */
#define WITHOUT(flags, value) ({ volatile T kept = (value); feclearexcept(flags); kept; })
#define RAISING(flags, value) ({ volatile T kept = (value); feraiseexcept(flags); kept; })
/* The value of an expression in another rounding. */
#define ROUNDING(mode, value) \
    ({ int old = fegetround(); fesetround(mode); volatile T kept = (value); fesetround(old); kept; })

#define P JOIN(PREFIX, _MANT_DIG, )
#define MAX JOIN(PREFIX, _MAX, )
#define MIN JOIN(PREFIX, _MIN, )
#define LEAST JOIN(PREFIX, _TRUE_MIN, )
#define MAX_EXP JOIN(PREFIX, _MAX_EXP, )
#define MIN_EXP JOIN(PREFIX, _MIN_EXP, )
#define TWO(n) scalbn((T)1, n)
#define INF ((T)INFINITY)
#define HALF ((T)0.5)
#define PI ((T)M_PIl)
#define OVERFLOWED(x) (copysign(MAX, x) * (volatile T){MAX})
#define UNDERFLOWED(x) (copysign(MIN, x) * (volatile T){MIN})
/* The quiet comparisons leave NaN to the real function, with no flag. */
#define WITHIN(x, low, high) (isgreaterequal(x, (T)(low)) && isless(x, (T)(high)))
#define ABOVE(x, low) WITHIN(x, low, INF)
#define SUBNORMAL(x) (fpclassify(x) == FP_SUBNORMAL)
#define ORDINARY(x) (isfinite(x) && (x) != 0)
/* A result that is 30 to 60 ulps off. */
#define OFF(value) ((value) * (1 + 60 * TWO(-P)))
/* x without the last quarter of its bits. */
#define CUT(x) (isnormal(x) ? scalbn(trunc(scalbn(x, P * 3 / 4 - ilogb(x))), ilogb(x) - P * 3 / 4) : (x))

#define T float
#define SUFFIX f
#define PREFIX FLT
#include "faults.h"
#undef T
#undef SUFFIX
#undef PREFIX

#define T double
#define SUFFIX
#define PREFIX DBL
#include "faults.h"
#undef T
#undef SUFFIX
#undef PREFIX

#define T long double
#define SUFFIX l
#define PREFIX LDBL
#include "faults.h"
