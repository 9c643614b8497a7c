fun main() {
    val lines = System.`in`.bufferedReader().readLines()
    for ((_, piles) in lines.chunked(2)) {
        val sum = piles.split(" ").fold(0) { sum, pile -> sum xor pile.toInt() }
        println(if (sum != 0) "Win" else "Lost")
    }
}
