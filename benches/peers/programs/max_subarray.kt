// A Kotlin solution to benches/problems/max-subarray.
fun main() {
    readln()
    val values = readln().trim().split(" ").map { it.toLong() }
    println(values.runningReduce { suffix, value -> maxOf(suffix, 0) + value }.max())
}
