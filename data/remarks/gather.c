/* A kernel for the tutorial. NOLINTNEXTLINE(clang-diagnostic-missing-prototypes) */
void gather(int n, double *a, const double *b, const int *list) {
    for (int i = 0; i < n; i++)
        a[i] = 2 * b[list[i]];
}
