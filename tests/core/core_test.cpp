#include <array>

#include <baton/core/files.hpp>
#include <baton/core/spelling.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace baton::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

TEST(Error, JoinsSubjectProblemAndAdvice) {
  const Error error{ErrorCode::unsupported, "sparks", "is too large", "halve it"};
  EXPECT_STREQ(error.what(), "sparks: is too large; halve it");
  EXPECT_EQ(error.subject(), "sparks");
}

TEST(Files, ReplacesAFileWholeAndKeepsItsPermissions) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a.bin", "the old, longer contents");
  const fs::perms private_to_owner = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, private_to_owner);
  const std::string bytes{"new\0\r\n", 6};
  write_file(file, bytes);
  EXPECT_EQ(read_file(file), bytes);
  EXPECT_EQ(fs::status(file).permissions(), private_to_owner);
  EXPECT_THAT(folder.names(), ElementsAre("a.bin"));
}

TEST(Files, WritesThroughALink) {
  const ScratchFolder folder;
  const fs::path file = folder.write("real", "old");
  fs::create_symlink(file, folder / "link");
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_file(file), "new");
}

TEST(Files, NamesTheCauseOfAFailure) {
  const ScratchFolder folder;
  EXPECT_TRUE(
      fails_with(ErrorCode::file_unreadable, [&] { read_file(folder / "gone"); }, "gone", "No such file"));
  EXPECT_TRUE(fails_with(ErrorCode::file_unreadable, [&] { read_file(folder.path()); }, "directory"));
  EXPECT_TRUE(
      fails_with(ErrorCode::file_unwritable, [&] { write_file(folder / "a/b", ""); }, "No such file"));
  EXPECT_TRUE(fails_with(ErrorCode::file_unwritable, [&] { require_writable(folder.path()); }, "directory"));
  EXPECT_TRUE(fails_with(ErrorCode::file_unwritable, [&] { write_file("/dev/full", "x"); }, "No space"));
}

TEST(Files, CheckingAPlaceLeavesNothingBehind) {
  const ScratchFolder folder;
  require_writable(folder / "later.png");
  EXPECT_THAT(folder.names(), ElementsAre());
}

TEST(Spelling, FindsTheNearestName) {
  const std::array<std::string_view, 4> known{"rate", "lifetime", "color", "size"};
  EXPECT_EQ(nearest_name("colour", known), "color");
  EXPECT_EQ(nearest_name("life", known), "lifetime");
  EXPECT_EQ(nearest_name("rate", {}), "");
}

}  // namespace
}  // namespace baton::test
