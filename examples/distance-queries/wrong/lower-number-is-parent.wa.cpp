// It takes the node with the lower number for the parent.
#include <bits/stdc++.h>
using namespace std;

const int LEVELS = 18;
vector<int> neighbours[200001];
int above[200001][LEVELS], depth[200001];

void hang(int node) {
    for (int k = 1; k < LEVELS; k++) above[node][k] = above[above[node][k - 1]][k - 1];
    for (int child : neighbours[node]) {
        if (child == above[node][0]) continue;
        above[child][0] = node;
        depth[child] = depth[node] + 1;
        hang(child);
    }
}

int common_ancestor(int a, int b) {
    if (depth[a] < depth[b]) swap(a, b);
    for (int k = 0; k < LEVELS; k++) {
        if ((depth[a] - depth[b]) >> k & 1) a = above[a][k];
    }
    for (int k = LEVELS - 1; k >= 0; k--) {
        if (above[a][k] != above[b][k]) a = above[a][k], b = above[b][k];
    }
    return a == b ? a : above[a][0];
}

int main() {
    int n, q, a, b;
    scanf("%d %d", &n, &q);
    while (--n && scanf("%d %d", &a, &b)) {
        neighbours[min(a, b)].push_back(max(a, b));
    }
    hang(1);
    while (q-- && scanf("%d %d", &a, &b)) {
        printf("%d\n", depth[a] + depth[b] - 2 * depth[common_ancestor(a, b)]);
    }
}
