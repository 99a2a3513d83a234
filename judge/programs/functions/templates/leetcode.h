/* What LeetCode puts before a solution. */
#if @@HEADERS@@
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#endif
using namespace std;
#endif
#endif

#if @@ListNode@@
struct ListNode {
    int val;
    struct ListNode *next;
#ifdef __cplusplus
    ListNode(int val = 0, ListNode *next = 0) : val(val), next(next) {}
#endif
};
#endif

#if @@TreeNode@@
struct TreeNode {
    int val;
    struct TreeNode *left, *right;
#ifdef __cplusplus
    TreeNode(int val = 0, TreeNode *left = 0, TreeNode *right = 0) : val(val), left(left), right(right) {}
#endif
};
#endif
