#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <thread>

int main() {
    namespace fs = std::filesystem;
    fs::path folder = fs::temp_directory_path() / std::to_string(std::random_device()());
    fs::create_directories(folder / "inner");
    std::thread([&] { std::ofstream(folder / "a") << std::cin.rdbuf(); }).join();
    fs::copy_file(folder / "a", folder / "inner/b");
    fs::permissions(folder / "a", fs::perms::owner_read);
    fs::last_write_time(folder / "a", fs::file_time_type::clock::now());
    int a, b;
    std::ifstream(fs::canonical(folder / "inner/b")) >> a >> b;
    fs::remove_all(folder);
    std::cout << a + b << "\n";
}
