#include <algorithm>
#include <cstdio>

int duration[300000];

void sort_range(int low, int high) {
  if (low >= high) return;
  int a = duration[low], b = duration[(low + high) / 2], c = duration[high];
  int pivot = std::max(std::min(a, b), std::min(std::max(a, b), c)), i = low, j = high;
  while (i <= j) {
    while (duration[i] < pivot) i++;
    while (duration[j] > pivot) j--;
    if (i <= j) std::swap(duration[i++], duration[j--]);
  }
  sort_range(low, j);
  sort_range(i, high);
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &duration[i]);
  std::sort(duration, duration + n);
  long long total = 0;
  for (int i = 0; i < n; i++) total += 1LL * duration[i] * (n - i);
  printf("%lld\n", total);
}
