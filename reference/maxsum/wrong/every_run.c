/* Right but too slow: adds up every run. */
#include <stdio.h>

static int a[100001];

int main(void) {
    int cases, n;
    if (scanf("%d", &cases) != 1) return 1;
    for (int k = 1; k <= cases && scanf("%d", &n) == 1; k++) {
        int best = -1001, start = 0, end = 0;
        for (int i = 1; i <= n; i++)
            if (scanf("%d", &a[i]) != 1) return 1;
        for (int i = 1; i <= n; i++)
            for (int j = i, sum = 0; j <= n; j++)
                if ((sum += a[j]) > best) best = sum, start = i, end = j;
        printf("%sCase %d:\n%d %d %d\n", k > 1 ? "\n" : "", k, best, start, end);
    }
    return 0;
}
