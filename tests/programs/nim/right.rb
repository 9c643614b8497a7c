while gets
  sum = gets.split.map(&:to_i).reduce(:^)
  puts sum != 0 ? "Win" : "Lost"
end
