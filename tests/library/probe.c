/* A library whose results show how it was called. The volatile operands keep each operation at run time. */

#include <math.h>

#define QUOTIENT(type, name) type name(type x, type y) { volatile type divisor = y; return x / divisor; }

/* Not the functions of these names: each is a division, in its own unit and registers. */
QUOTIENT(float, my_powf)
QUOTIENT(double, my_pow)
QUOTIENT(long double, my_powl)
QUOTIENT(_Float128, my_powf128)

float my_expf(float x) { return my_powf(1, x); }
long double my_fmal(long double x, long double y, long double z) { return x * 100 + y * 10 + z; }
long double my_jnl(int n, long double x) { return n % 1024 * 10 + x; }
double my_pown(double x, long long n) { return x + n; }
int my_ilogbf(float x) { return x; }
float my_nexttowardf(float x, long double y) { return x * 10 + y; }
double my_daddl(long double x, long double y) { return x * 10 + y; }
long double my_remquol(long double x, long double y, int *quotient) { *quotient = -y; return x; }
void my_sincosf128(_Float128 x, _Float128 *sine, _Float128 *cosine) { *sine = x + 1; *cosine = x + 2; }
double my_frexp(double x, int *exponent) { return x; }

struct floats { float x, y; } Sleef_sincosf(float x) { return (struct floats){x + 1, x + 2}; }
void Sleef_expf16(void) {}
struct doubles { double x, y; } Sleef_sincos(double x) { return (struct doubles){x + 1, x + 2}; }

/* The library defines `exp` and calls it, and only imports `sin`. */
double exp(double x) { return 42; }
double cosh(double x) { return exp(x) + sin(x); }
