seemly_layer(vectors SOURCES cursor.cc fasttext_format.cc word_vectors.cc PRIVATE seemly::records)
