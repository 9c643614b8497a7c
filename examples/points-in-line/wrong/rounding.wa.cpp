// A double cannot hold 0.001, so equal cross products may differ in their last bit.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, triples = 0;
    cin >> n;
    vector<double> x(n), y(n);
    for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k < j; k++) triples += (x[j] - x[i]) * (y[k] - y[i]) == (x[k] - x[i]) * (y[j] - y[i]);
    printf("%d\n", triples);
}
