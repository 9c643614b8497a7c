while gets
  sum = gets.split.map(&:to_i).reduce(:^)
  puts sum % 4 != 0 ? "Win" : "Lost"
end
