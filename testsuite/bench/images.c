// Draws a picture, then takes it through stb's JPEG and PNG codecs and its resizer.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
#include <stdio.h>

enum { SIDE = 768, CHANNELS = 3 };

static unsigned char picture[SIDE][SIDE][CHANNELS], thumbnail[SIDE / 3][SIDE / 3][CHANNELS];
static unsigned char file[2 * sizeof picture];
static int file_size;

static void append(void *context, void *bytes, int count)
{
    memcpy(file + file_size, bytes, count);
    file_size += count;
}

static void decode_and_report(const char *format)
{
    int width, height;
    unsigned char *pixels = stbi_load_from_memory(file, file_size, &width, &height, NULL, CHANNELS);
    if (!pixels ||
        !stbir_resize_uint8(pixels, width, height, 0, **thumbnail, SIDE / 3, SIDE / 3, 0, CHANNELS))
        abort();
    unsigned digest = 0;
    for (size_t i = 0; i < sizeof thumbnail; i++)
        digest = digest * 33 + ((unsigned char *)thumbnail)[i];
    printf("%s: %d bytes, thumbnail %08x\n", format, file_size, digest);
    stbi_image_free(pixels);
    file_size = 0;
}

int main(void)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < CHANNELS; channel++)
                picture[y][x][channel] = (x * x + y * y) / (300 + 200 * channel) + ((x ^ y) & 16);
    stbi_write_jpg_to_func(append, NULL, SIDE, SIDE, CHANNELS, picture, 85);
    decode_and_report("jpeg");
    stbi_write_png_to_func(append, NULL, SIDE, SIDE, CHANNELS, picture, 0);
    decode_and_report("png");
}
