// A trie of the bits, in which a query takes the opposite bit wherever some member has it.
#include <bits/stdc++.h>
using namespace std;

// Node 0 stands for no node, and node 1 is the root.
vector<array<int, 2>> child(2);
vector<int> numbers_below(2);

void add(int x, int copies) {
    for (int bit = 29, node = 1; bit >= 0; bit--) {
        if (!child[node][x >> bit & 1]) {
            child[node][x >> bit & 1] = child.size();
            child.push_back({});
            numbers_below.push_back(0);
        }
        node = child[node][x >> bit & 1];
        numbers_below[node] += copies;
    }
}

int greatest_xor(int x) {
    int best = 0;
    for (int bit = 29, node = 1; bit >= 0; bit--) {
        const int opposite = child[node][~x >> bit & 1];
        const bool can_differ = numbers_below[opposite] > 0;
        best |= can_differ << bit;
        node = can_differ ? opposite : child[node][x >> bit & 1];
    }
    return best;
}

int main() {
    int q, x;
    scanf("%d", &q);
    add(0, 1);
    for (char kind; q--;) {
        scanf(" %c %d", &kind, &x);
        if (kind == '?') printf("%d\n", greatest_xor(x));
        else add(x, kind == '+' ? 1 : -1);
    }
}
