#include <cstdio>
#include <unordered_set>

int main() {
    std::unordered_set<int> keys;
    std::size_t bucket_count = 0;
    for (int key = 0; key < 400000; key++) {
        keys.insert(key);
        if (keys.bucket_count() != bucket_count) std::printf("%zu\n", bucket_count = keys.bucket_count());
    }
}
