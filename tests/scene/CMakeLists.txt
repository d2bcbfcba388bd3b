bindery_test(scene
    SOURCES animation_test.cpp bvh_test.cpp camera_test.cpp decal_file_test.cpp edit_test.cpp element_test.cpp model_test.cpp paint_test.cpp ray_test.cpp
        models_test.cpp naming_test.cpp node_edit_test.cpp framing_test.cpp search_test.cpp surroundings_test.cpp style_test.cpp fixtures.cpp
    LIBRARIES bindery::scene)
