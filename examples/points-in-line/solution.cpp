// In thousandths every coordinate is an integer, so the cross products are exact.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, triples = 0;
    cin >> n;
    vector<long long> x(n), y(n);
    for (int i = 0; i < n; i++) {
        double across, up;
        cin >> across >> up;
        x[i] = llround(across * 1000), y[i] = llround(up * 1000);
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k < j; k++) triples += (x[j] - x[i]) * (y[k] - y[i]) == (x[k] - x[i]) * (y[j] - y[i]);
    printf("%d\n", triples);
}
