require "fileutils"
require "set"
require "tempfile"

Tempfile.create("sample") do |file|
  file.write(gets)
  file.flush
  FileUtils.cp(file.path, "b", preserve: true)
end
system("true", exception: true)
puts Thread.new { File.read("b").split.map(&:to_i).to_set.sum }.value
