#ifndef API
#define API
#endif
API extern int factor;
API int scale(int n);
