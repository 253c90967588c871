// A JavaScript solution to benches/problems/max-subarray.
const [, ...values] = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
let [best, suffix] = [-Infinity, 0];
for (const value of values) {
  suffix = Math.max(suffix, 0) + value;
  best = Math.max(best, suffix);
}
console.log(String(best));
