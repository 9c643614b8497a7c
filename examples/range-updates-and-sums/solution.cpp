// A segment tree that puts off its changes.
#include <bits/stdc++.h>
using namespace std;

// The sum of a range, and what its halves are still owed: first a new value, then an increase.
struct Node {
    long long sum = 0, value = 0, increase = 0;
};
vector<Node> tree(1 << 19);

void change(int node, int size, long long value, long long increase) {
    Node &own = tree[node];
    if (value) own = {value * size, value, 0};
    own.sum += increase * size;
    own.increase += increase;
}

// Changes the places from a to b, and gives their sum.
long long visit(int node, int low, int high, int a, int b, long long value, long long increase) {
    if (b < low || high < a) return 0;
    if (a <= low && high <= b) {
        change(node, high - low + 1, value, increase);
        return tree[node].sum;
    }
    const int middle = (low + high) / 2, left = 2 * node, right = left + 1;
    change(left, middle - low + 1, tree[node].value, tree[node].increase);
    change(right, high - middle, tree[node].value, tree[node].increase);
    const long long sum = visit(left, low, middle, a, b, value, increase) +
                          visit(right, middle + 1, high, a, b, value, increase);
    tree[node] = {tree[left].sum + tree[right].sum, 0, 0};
    return sum;
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int place = 1, t; place <= n; place++) {
        scanf("%d", &t);
        visit(1, 1, n, place, place, t, 0);
    }
    for (int kind, a, b, x = 0; q--;) {
        scanf("%d %d %d", &kind, &a, &b);
        if (kind != 3) scanf("%d", &x);
        const long long sum = visit(1, 1, n, a, b, kind == 2 ? x : 0, kind == 1 ? x : 0);
        if (kind == 3) printf("%lld\n", sum);
    }
}
