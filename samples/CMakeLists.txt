add_subdirectory(viewer)
