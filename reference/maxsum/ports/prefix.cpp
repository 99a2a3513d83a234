// Max Sum by prefix sums: the best run that ends here starts after the earliest least prefix.
#include <cstdio>

int main() {
    int cases;
    if (std::scanf("%d", &cases) != 1) return 1;
    for (int k = 1; k <= cases; k++) {
        int n, prefix = 0, least = 0, after_least = 1, best = -1001, start = 0, end = 0;
        if (std::scanf("%d", &n) != 1) return 1;
        for (int i = 1, value; i <= n && std::scanf("%d", &value) == 1; i++) {
            prefix += value;
            if (prefix - least > best) best = prefix - least, start = after_least, end = i;
            if (prefix < least) least = prefix, after_least = i + 1;
        }
        std::printf("%sCase %d:\n%d %d %d\n", k > 1 ? "\n" : "", k, best, start, end);
    }
}
