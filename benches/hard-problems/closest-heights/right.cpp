#include <algorithm>
#include <cstdio>

int height[300000];

void sort_range(int low, int high) {
  if (low >= high) return;
  int pivot = height[(low + high) / 2], i = low, j = high;
  while (i <= j) {
    while (height[i] < pivot) i++;
    while (height[j] > pivot) j--;
    if (i <= j) std::swap(height[i++], height[j--]);
  }
  sort_range(low, j);
  sort_range(i, high);
}

int main() {
  int n, best = 1000000000;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &height[i]);
  std::sort(height, height + n);
  for (int i = 1; i < n; i++) best = std::min(best, height[i] - height[i - 1]);
  printf("%d\n", best);
}
