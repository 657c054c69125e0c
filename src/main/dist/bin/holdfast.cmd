@echo off
rem Starts holdfast on Windows. It has not been run on Windows.
rem JAVA_HOME chooses the Java, and JAVA_OPTS adds JVM options.
setlocal

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

set "MAJOR=0"
for /f "tokens=3" %%v in ('""%JAVA%" -version 2>&1 | findstr /c:" version ""') do (
  for /f "delims=.-" %%m in ("%%~v") do set /a "MAJOR=%%m"
)
if %MAJOR% lss 17 goto oldJava

"%JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn16m -Xlog:disable %JAVA_OPTS% -jar "%~dp0..\lib\holdfast.jar" %*
exit /b %errorlevel%

:oldJava
echo holdfast: install Java 17 or later, or set JAVA_HOME 1>&2
exit /b 4
