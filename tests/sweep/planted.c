/* Square roots with planted faults: a library, and with -DENGINE a program that speaks the batch protocol. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLANTED 0x1.002468p0f

float right_sqrtf(float x) { return sqrtf(x); }

float off_sqrtf(float x) { return x == PLANTED ? nextafterf(sqrtf(x), 2) : sqrtf(x); }

float crash_sqrtf(float x) { return x == PLANTED ? *(volatile float *)8 : sqrtf(x); }

float abort_sqrtf(float x) {
    if (x == PLANTED) abort();
    return sqrtf(x);
}

float exit_sqrtf(float x) {
    if (x == PLANTED) exit(0);
    return sqrtf(x);
}

float hang_sqrtf(float x) {
    extern int pause(void);
    while (x == PLANTED) pause();
    return sqrtf(x);
}

#ifdef ENGINE
/* The first argument is `batch` or `lines`, and the second names the fault. */
int main(int count, char **arguments) {
    static float numbers[1 << 16];
    char line[256];
    long number, length;
    float (*root)(float) = !strcmp(arguments[2], "off")    ? off_sqrtf
                           : !strcmp(arguments[2], "exit") ? exit_sqrtf
                           : !strcmp(arguments[2], "hang") ? hang_sqrtf
                                                           : right_sqrtf;
    fgets(line, sizeof line, stdin);
    puts("floats operations=sqrt roundings=n formats=binary32 ternary=no flags=-");
    puts(strcmp(arguments[1], "batch") ? "ready" : "batch\nready");
    while (fflush(stdout), fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%ld batch sqrt binary32 n %ld", &number, &length) == 2) {
            fread(numbers, sizeof *numbers, length, stdin);
            for (long i = 0; i < length; i++) numbers[i] = root(numbers[i]);
            length -= !strcmp(arguments[2], "short");
            printf("%ld bytes %ld\n", number, 4 * length);
            fwrite(numbers, sizeof *numbers, length, stdout);
        } else if (sscanf(line, "%ld float sqrt binary32 n %f", &number, numbers) == 2) {
            printf("%ld ok %a\n", number, root(*numbers));
        }
    }
}
#endif
